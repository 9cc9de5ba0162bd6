"""The two pieces of machine code that self-play needs, and the compiling of everything else."""

import inspect
from types import ModuleType
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, overload, register_jitable

from .. import bits

_LANES, _REGISTERS = 8, 12
_FUSED = ("contract",)


def _popcount(_typing: Any, _mask: Any) -> Any:
    return types.int64(types.int64), lambda _c, builder, _s, args: builder.ctpop(args[0])


def _add_rows(
    _typing: Any, target: Any, start: Any, matrix: Any, rows: Any, factors: Any, _listed: Any
) -> Any:
    """Set `target` to `start` plus the first few `rows` of a matrix, each times its factor.

    Left to itself the compiler keeps the sums in memory, which takes about twice as long.
    """
    width = matrix.shape[1]
    vector = ir.VectorType(ir.FloatType(), _LANES)
    first_lane = ir.Constant(ir.VectorType(ir.IntType(32), _LANES), None)

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> None:
        to, origin, weights, indices, scales = (
            context.make_array(kind)(context, builder, value).data
            for kind, value in zip(signature.args[:5], args, strict=False)
        )

        variable: Any = cgutils.alloca_once_value

        def block(floats: Any, column: int) -> Any:
            at = builder.gep(floats, [cgutils.intp_t(column)])
            return builder.bitcast(at, vector.as_pointer())

        for first in range(0, width, _LANES * _REGISTERS):
            sums = {
                at: variable(builder, builder.load(block(origin, at), align=4))
                for at in range(first, width, _LANES)[:_REGISTERS]
            }
            with cgutils.for_range(builder, args[5]) as loop:
                index = builder.load(builder.gep(indices, [loop.index]))
                row = builder.gep(weights, [builder.mul(index, cgutils.intp_t(width))])
                scale = builder.load(builder.gep(scales, [loop.index]))
                scale = builder.insert_element(vector(None), scale, cgutils.int32_t(0))
                scale = builder.shuffle_vector(scale, scale, first_lane)
                for at, total in sums.items():
                    term = builder.fmul(builder.load(block(row, at), align=4), scale, flags=_FUSED)
                    builder.store(builder.fadd(builder.load(total), term, flags=_FUSED), total)
            for at, total in sums.items():
                builder.store(builder.load(total), block(to, at), align=4)

    return types.void(target, start, matrix, rows, factors, types.int64), generate


add_rows: Any = intrinsic(_add_rows)
popcount: Any = intrinsic(_popcount)
overload(bits.count, strict=False)(lambda mask: lambda mask: popcount(mask))


def compile_on_use(*modules: ModuleType, inline: bool) -> None:
    """Let compiled code call the plain functions of these modules."""
    for module in modules:
        for _, function in inspect.getmembers(module, inspect.isfunction):
            if function.__module__ == module.__name__ and function is not bits.count:
                register_jitable(_nrt=False, error_model="numpy", forceinline=inline)(function)
