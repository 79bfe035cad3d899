"""Finds a graph's strongly connected components in linear time, by Tarjan's method and without recursion."""

from collections.abc import Callable, Hashable, Iterable
from typing import Generic, TypeVar

Node = TypeVar("Node", bound=Hashable)


class Components(Generic[Node]):
    """Groups the nodes that can all reach each other. The graph is explored as far as the questions need."""

    def __init__(self, successors: Callable[[Node], Iterable[Node]]) -> None:
        self._successors = successors
        self._root: dict[Node, Node] = {}

    def of(self, node: Node) -> Node:
        """Return the node that stands for this one's component."""
        if node not in self._root:
            self._explore(node)
        return self._root[node]

    def _explore(self, start: Node) -> None:
        order, lowest, unassigned = {start: 0}, {start: 0}, [start]
        path = [(start, iter(self._successors(start)))]
        while path:
            node, successors = path[-1]
            for successor in successors:
                if successor in self._root:
                    continue
                if successor not in order:
                    order[successor] = lowest[successor] = len(order)
                    unassigned.append(successor)
                    path.append((successor, iter(self._successors(successor))))
                    break
                lowest[node] = min(lowest[node], order[successor])
            else:
                path.pop()
                if lowest[node] < order[node]:
                    lowest[path[-1][0]] = min(lowest[path[-1][0]], lowest[node])
                    continue
                while node not in self._root:
                    self._root[unassigned.pop()] = node
