"""Refuses to open a window. On Linux there is no display, but macOS and Windows would open one and wait in it."""

from .after_import import after_import

REFUSAL = "opening a window is not allowed during grading"


def install():
    after_import("_tkinter", _refuse_tk, spare=False)
    after_import("pygame", _refuse_pygame, spare=False)


def _refuse_tk(module):
    create = module.create

    def create_without_window(*arguments):
        if len(arguments) < 6 or arguments[5]:  # `useTk`, which a bare Tcl interpreter turns off
            raise module.TclError(REFUSAL)
        return create(*arguments)

    module.create = create_without_window


def _refuse_pygame(module):
    def set_mode(*args, **kwargs):
        raise RuntimeError(REFUSAL)

    if hasattr(module, "display"):
        module.display.set_mode = set_mode
