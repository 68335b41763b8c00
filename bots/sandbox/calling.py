"""Calling the guest's one function, text in and text out, through Wasmtime's C interface.

The Python binding looks a function's type up again at every call, and makes a ctypes class for each
length of text. That takes longer than a small batch of decisions does. This reaches into the
binding's private names, so pyproject.toml holds it to one major version.
"""

from ctypes import POINTER, byref, c_char_p, cast, string_at
from typing import Any

from wasmtime import Store, WasmtimeError, _ffi
from wasmtime.component import Func

_c: Any = _ffi
_BYTES = POINTER(_c.wasm_byte_t)
_STRING = _c.WASMTIME_COMPONENT_STRING.value


class TextFunction:
    def __init__(self, function: Func, store: Store) -> None:
        self._function = byref(function._func)
        self._store = store
        self._argument = _c.wasmtime_component_val_t(kind=_STRING)
        self._text = self._argument.of.string

    def __call__(self, message: str) -> str:
        """Raises `WasmtimeError` on a trap. Wasmtime only reads the argument, so Python owns it."""
        data = message.encode()
        self._text.size, self._text.data = len(data), cast(c_char_p(data), _BYTES)
        result = _c.wasmtime_component_val_t()
        error = _c.wasmtime_component_func_call(
            self._function, self._store._context(), byref(self._argument), 1, byref(result), 1
        )
        if error:
            raise WasmtimeError._from_ptr(error)
        try:
            assert result.kind == _STRING
            reply = result.of.string
            return string_at(reply.data, reply.size).decode()
        finally:
            _c.wasmtime_component_val_delete(byref(result))
