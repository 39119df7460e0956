"""Times the shipped network in library runtimes, as a yardstick for the engine's own kernels.

Needs the packages onnx, onnxruntime and tract. One thread, one 11x11 position at a time.
"""

import tempfile
import timeit
from collections.abc import Callable
from pathlib import Path

import onnxruntime
import torch
import tract
from onnxruntime import quantization

import project
import weights
from model import PLANES


def report(name: str, evaluate: Callable[[], object]) -> None:
    seconds = min(timeit.repeat(evaluate, number=200, repeat=5)) / 200
    print(f"{name}: {1 / seconds:.0f} evaluations/s")


def main() -> None:
    network, _ = weights.load(project.SHIPPED)
    example = torch.rand(1, 11, 11, PLANES)
    feed = {"planes": example.numpy()}
    with tempfile.TemporaryDirectory() as folder:
        exported, folded, quantised = (str(Path(folder) / f"{n}.onnx") for n in range(3))
        torch.onnx.export(
            network.eval(), (example,), exported, input_names=["planes"], dynamo=False
        )

        # The quantiser needs each padded kernel as a constant.
        folding = onnxruntime.SessionOptions()
        folding.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
        folding.optimized_model_filepath = folded
        onnxruntime.InferenceSession(exported, folding)
        quantization.quantize_dynamic(folded, quantised, weight_type=quantization.QuantType.QUInt8)

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        floats = onnxruntime.InferenceSession(folded, options)
        report("ONNX Runtime", lambda: floats.run(None, feed))
        integers = onnxruntime.InferenceSession(quantised, options)
        report("ONNX Runtime, 8-bit", lambda: integers.run(None, feed))
        runnable = tract.onnx().load(folded).into_model().into_runnable()
        report("tract", lambda: runnable.run([feed["planes"]]))


if __name__ == "__main__":
    main()
