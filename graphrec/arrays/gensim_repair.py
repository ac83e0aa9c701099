"""A repair for gensim 4.4, which takes a dot product of exactly -1 for an error.

word2vec_inner.pxd declares BLAS's `sdot` with `except -1`. For that result its wrapper
`our_dot_float` returns 0 and prints "Exception ignored in: ...our_dot_float". No
exception is set, so `sys.unraisablehook` cannot catch the message. Apple silicon uses
that wrapper. x86 Linux uses another, which in practice never sees exactly -1.
"""

import ctypes

_capsule_name = ctypes.PYFUNCTYPE(ctypes.c_char_p, ctypes.py_object)(
    ("PyCapsule_GetName", ctypes.pythonapi)
)
_capsule_pointer = ctypes.PYFUNCTYPE(
    ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p
)(("PyCapsule_GetPointer", ctypes.pythonapi))


def repair_dot_product() -> None:
    """Have word2vec call `sdot` itself in place of the wrapper, whose type is the same.

    It does nothing where that wrapper is not in use, or gensim no longer has it.
    """
    our_dot = exported_address("our_dot")
    sdot = exported_address("sdot")
    wrapper = exported_address("our_dot_float")
    if not (our_dot and sdot and wrapper):
        return
    # `our_dot` and `sdot` are variables that each hold the address of a function.
    in_use = ctypes.c_void_p.from_address(our_dot)
    if in_use.value == wrapper:
        in_use.value = ctypes.c_void_p.from_address(sdot).value


def exported_address(name: str) -> int | None:
    """The address of a C name that word2vec_inner offers to other Cython modules."""
    from gensim.models import word2vec_inner

    capsule = getattr(word2vec_inner, "__pyx_capi__", {}).get(name)
    if capsule is None:
        return None
    return int(_capsule_pointer(capsule, _capsule_name(capsule)))
