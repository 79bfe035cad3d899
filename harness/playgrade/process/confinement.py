"""How far programs are confined on this machine."""

import sys
from dataclasses import replace

from playgrade.process.fork_server import ForkServer, fork_server
from playgrade.process.policy import Confinement
from playgrade.process.portability import is_portable, why_portable
from playgrade.process.transport import HarnessFault

__all__ = [
    "Confinement",
    "confined_server",
    "layers",
    "missing_protection",
    "refuse_if_required",
    "with_layers_required",
]


def layers(confinement: Confinement = Confinement.BEST) -> dict[str, bool]:
    """Return each layer, and whether a real child completed its set-up.

    A fallback is listed only where it was needed.
    """
    if is_portable():
        return {"limits": False}
    return {layer: not problem for layer, problem in fork_server(sys.executable, confinement).problems.items()}


def missing_protection(confinement: Confinement = Confinement.BEST, interpreter: str = sys.executable) -> str | None:
    """Say what a program could do here that it should not, if anything."""
    if is_portable():
        return f"they would run as plain processes, which could read and change your files, because {why_portable()}"
    return _describe_gaps(fork_server(interpreter, confinement))


def with_layers_required(confinement: Confinement) -> Confinement:
    """Return a policy that holds other processes to the layers that work in this one, the optional ones too."""
    return replace(confinement, promised=tuple(layer for layer, holds in layers(confinement).items() if holds))


def refuse_if_required(confinement: Confinement) -> None:
    """Raise `HarnessFault` if confinement is required. Call it before a run that has none at all."""
    if confinement.required:
        raise HarnessFault(f"the program was not run, since it cannot be confined: {why_portable()}")


def confined_server(interpreter: str, confinement: Confinement) -> ForkServer:
    """Return the interpreter's fork server, or raise `HarnessFault` if it lacks a required layer."""
    server = fork_server(interpreter, confinement)
    if confinement.required:
        lost = [f"{layer} failed ({why})" for layer in confinement.promised if (why := server.problems.get(layer))]
        if problem := _describe_gaps(server) or "; ".join(lost):
            raise HarnessFault(f"the program was not run, since {interpreter} cannot confine it: {problem}")
    return server


def _describe_gaps(server: ForkServer) -> str | None:
    problems = server.problems
    holding = {layer for layer, problem in problems.items() if not problem}
    gaps = []
    if not holding & {"landlock", "mounts", "sandbox-exec"}:
        cause = problems.get("landlock") or problems.get("sandbox-exec") or f"no means is known on {sys.platform}"
        gaps.append(f"{_file_exposure(server)}, because {cause}")
    if not holding & {"seccomp", "sandbox-exec"}:
        cause = problems.get("seccomp") or problems.get("sandbox-exec") or f"no means is known on {sys.platform}"
        gaps.append(f"they could open sockets, send signals and start processes ({cause})")
    if "limits" not in holding:
        gaps.append(f"their use of memory and time cannot be limited ({problems['limits']})")
    return "; ".join(gaps) or None


def _file_exposure(server: ForkServer) -> str:
    if server.problems.get("unprivileged-user") != "":
        return "they could read and change your files"
    exposed = f" (which includes {', '.join(server.exposed)})" if server.exposed else ""
    return f"they could use any file that is open to every user{exposed}"
