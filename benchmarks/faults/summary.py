"""Prints the figures, and everything that counts against oprig."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence

from faults.scoring import ALL_RULES, OPRIG, Pair

LEAST_CAUGHT = 0.99
LEAST_NAMED = 0.80
# The tags that say why, as against where or what. Those with a colon do too.
WHY = "version formula precision flush winograd requantise zero_point scale pair_saturation"


def _share(hits: Sequence[bool]) -> str:
    return f"{sum(hits)}/{len(hits)} {sum(hits) / len(hits):6.1%}" if hits else "-"


def _rejections(pairs: list[Pair], rule: str, special: bool) -> list[bool]:
    return [verdict for p in pairs if (verdict := p.rejected(rule, special)) is not None]


def _counted(pairs: list[Pair], times: int, special: bool = True) -> list[Pair]:
    return [p for p in pairs if p.faulty and p.ratio(special) > times]


def _print_rules(pairs: list[Pair], special: bool) -> None:
    correct = [p for p in pairs if not p.faulty]
    columns = {
        "false alarms": correct,
        "with no declaration": [p for p in correct if not p.kernel.numerics],
        "caught, over 10x": _counted(pairs, 10, special),
        "caught, over 4x": _counted(pairs, 4, special),
    }
    print(f"\n{'All probes' if special else 'Without special':18}", *(f"{c:>20}" for c in columns))
    for rule in ALL_RULES:
        shares = (_share(_rejections(column, rule, special)) for column in columns.values())
        print(f"{rule:18}", *(f"{share:>20}" for share in shares))


def _print_pairs(title: str, pairs: list[Pair]) -> None:
    print(f"\n{title}: {len(pairs)}")
    for p in pairs:
        probe = max(p.ratios, key=p.ratios.__getitem__)
        error = f"error {p.errors[probe]:.2g} ({p.ratios[probe]:.3g}x) on {probe}"
        detail = error if p.faulty else "; ".join(p.result.get("diagnosis", [])[:2])
        print(f"  {p.result['case']}: {p.kernel.name}: {p.result['status']}, {detail}")


def _names_cause(pair: Pair) -> bool:
    return any(tag in (pair.kernel.causes or ()) for tag in pair.tags)


def _print_diagnoses(pairs: list[Pair]) -> float:
    """Returns the share of kinds that are named."""
    caught: dict[str, list[Pair]] = defaultdict(list)
    causes = {}
    for p in pairs:
        if p.faulty:
            kind = f"{p.family}: {p.kernel.name}"
            causes[kind] = " or ".join(p.kernel.causes or ["no tag"])
            caught[kind] += [p] if p.rejected(OPRIG) else []
    named = {kind: 2 * sum(map(_names_cause, some)) > len(some) for kind, some in caught.items()}
    print(f"\nKinds not named: {len(named) - sum(named.values())}")
    for kind, some in caught.items():
        if not named[kind]:
            given = Counter(tag for p in some for tag in p.tags).most_common(4)
            tags = ", ".join(f"{tag} {count}" for tag, count in given) or "nothing"
            print(f"  {kind} ({causes[kind]}): {len(some)} caught, with {tags}")
    wrong = [
        tag not in (p.kernel.causes or ())
        for some in caught.values()
        for p in some
        for tag in p.tags
        if ":" in tag or tag in WHY.split()
    ]
    print(f"\nKinds named: {_share(list(named.values()))}")
    print(f"Why tags that are not the planted cause: {_share(wrong)}")
    return sum(named.values()) / len(named) if named else 0


def summarise(pairs: list[Pair]) -> bool:
    """Returns whether oprig meets its targets."""
    correct, counted = [p for p in pairs if not p.faulty], _counted(pairs, 10)
    alarms = [p for p in correct if p.rejected(OPRIG)]
    missed = [p for p in counted if not p.rejected(OPRIG)]
    _print_pairs("False alarms", alarms)
    _print_pairs(
        "Correct and inconclusive", [p for p in correct if p.result["status"] == "inconclusive"]
    )
    _print_pairs("Missed, over 10x", missed)
    _print_pairs(
        "Missed, from 4x to 10x",
        [p for p in _counted(pairs, 4) if p.ratio() <= 10 and not p.rejected(OPRIG)],
    )
    named = _print_diagnoses(pairs)
    kinds = {p.kernel.name for p in pairs if p.faulty}
    print(
        f"\n{len({p.result['case'] for p in pairs})} cases; "
        f"{len({p.kernel.name for p in correct})} correct kernels in {len(correct)} pairs; "
        f"{len(kinds)} kinds of fault in {len(pairs) - len(correct)} pairs, "
        f"of which {len({p.kernel.name for p in counted})} kinds have a pair over 10x."
    )
    print("Each share is of the pairs on which the rule is defined.")
    _print_rules(pairs, special=True)
    _print_rules(pairs, special=False)
    caught = 1 - len(missed) / len(counted) if counted else 0
    met = not alarms and caught >= LEAST_CAUGHT and named >= LEAST_NAMED
    print(
        f"\n{'Met' if met else 'NOT MET'}: {len(alarms)} false alarms (none allowed), "
        f"{caught:.1%} caught (at least {LEAST_CAUGHT:.0%}), "
        f"{named:.1%} named (at least {LEAST_NAMED:.0%})."
    )
    return met
