"""For each limit, a case file that is far past it, and words of the refusal."""


def one(op, inputs, rest=""):
    return f"- {{name: c, op: {op}, inputs: {inputs}, {rest}}}\n"


def sweep(name, keys, values):
    dimensions = {f"k{i}": list(range(values)) for i in range(keys)}
    return f"- {{name: {name}, op: Relu, inputs: [{{shape: [1]}}], sweep: {dimensions}}}\n"


def repeated(word, count):
    return "[" + ", ".join([word] * count) + "]"


TENSOR = "above the limit of 536870912 elements"
BIG = "[100000, 100000]"
OUTER = "[{shape: [100000, 1]}, {shape: [1, 100000]}]"
TINY = "{shape: [1, 1, 2, 2]}"

PAST_LIMITS = {
    "file size": (lambda: "#" * (65 << 20), "above the limit of 64 MiB"),
    "nesting in brackets": (lambda: "[" * (60 << 20), "nest more than 64 deep"),
    "nesting by indentation": (lambda: "- " * (1 << 20), "nest more than 64 deep"),
    "nesting by aliases": (
        lambda: "- &a0 [1]\n" + "".join(f"- &a{i + 1} [*a{i}]\n" for i in range(99)),
        "nest more than 64 deep",
    ),
    "values": (lambda: "[" + "1," * 30_000_000, "more than 20000000 values"),
    "aliases": (
        lambda: "- &a0 [1, 1]\n" + "".join(f"- &a{i + 1} [*a{i}, *a{i}]\n" for i in range(50)),
        "more than 20000000 values",
    ),
    "aliases of a long text": (
        lambda: f"- &a {'x' * 100_000}\n- {repeated('*a', 50_000)}",
        "more than 20000000 values",
    ),
    "$names": (
        lambda: one(
            "Relu",
            f"[{{values: {repeated('$row', 20_000)}}}]",
            f"sweep: {{s: {{id: a, row: {repeated('1', 20_000)}}}}}",
        ),
        "more than 20000000 values",
    ),
    "one sweep": (lambda: sweep("c", 40, 10), "more than 20000000 points"),
    "all sweeps": (
        lambda: "".join(sweep(f"c{i}", 3, 100) for i in range(21)),
        "come to more than 20000000 points",
    ),
    "names": (lambda: sweep("c", 5000, 1), "at most 1024 names"),
    "inputs": (lambda: one("Sum", repeated("{shape: [1]}", 20_000)), "at most 4096 inputs"),
    "nodes": (
        lambda: f"- {{name: c, nodes: {repeated('{op: Relu}', 5000)}}}",
        "from 1 to 256 nodes",
    ),
    "rank": (lambda: one("Relu", f"[{{shape: {[1] * 17}}}]"), "rank 17 is above the limit"),
    "an input": (lambda: one("Relu", f"[{{shape: {BIG}}}]"), TENSOR),
    "Expand": (lambda: one("Expand", f"[{{shape: [1]}}, {BIG}]"), TENSOR),
    "Tile": (lambda: one("Tile", f"[{{shape: [4, 4]}}, {BIG}]"), TENSOR),
    "Range": (lambda: one("Range", "[0, 1e18, 1]"), TENSOR),
    "ConstantOfShape": (lambda: one("ConstantOfShape", f"[{BIG}]"), TENSOR),
    "Pad": (lambda: one("Pad", "[{shape: [4, 4]}, [400000000, 0, 0, 400000000]]"), TENSOR),
    "Resize": (lambda: one("Resize", f"{{X: {TINY}, scales: [1, 1, 1e8, 1e8]}}"), TENSOR),
    "OneHot": (lambda: one("OneHot", "[{shape: [400]}, 400000000, {values: [0, 1]}]"), TENSOR),
    "MatMul": (lambda: one("MatMul", OUTER), TENSOR),
    "ConvTranspose": (
        lambda: one("ConvTranspose", f"[{TINY}, {TINY}]", f"attrs: {{strides: {BIG}}}"),
        TENSOR,
    ),
    "an intermediate": (
        lambda: "- {name: c, inputs: {x: {shape: [100000, 1]}, y: {shape: [1, 100000]}}, nodes: ["
        "{op: Add, inputs: [x, y], outputs: t}, {op: ReduceSum, inputs: t, outputs: z}]}",
        TENSOR,
    ),
}
