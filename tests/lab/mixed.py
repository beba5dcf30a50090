"""A run with several statuses, on a real runtime and a stand-in, whose verdicts never vary."""

CASES = f"""
    - {{name: copy, op: Identity, sweep: {{n: {list(range(1, 200))}}}, inputs: [{{shape: [$n]}}]}}
    - name: product
      op: MatMul
      sweep: {{m: [1, 3, 8, 17], k: [1, 9, 33], n: [2, 16, 31], type: [float32, float64]}}
      inputs: [{{shape: [$m, $k], dtype: $type}}, {{shape: [$k, $n], dtype: $type, const: true}}]
"""


def mixed_run(oprig):
    device = oprig.device(fault="one_bit")
    return ["run", oprig.write("mixed.yaml", CASES), *device, "--device", "xnnpack"]


def verdicts(report):
    keys = ("case", "device", "status", "expected", "diagnosis", "hash", "figures", "outputs")
    assert {"pass", "mismatch", "unsupported"} <= {r["status"] for r in report["results"]}
    results = [[result.get(key) for key in keys] for result in report["results"]]
    return results, report["summary"], report["devices"], report["run"]["exit_code"]
