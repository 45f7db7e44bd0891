"""Union-find whose roots do not depend on the order of the joins."""

from typing import Generic, TypeVar

Member = TypeVar("Member", int, str)


class DisjointSets(Generic[Member]):
    """A set's root is its least member."""

    def __init__(self) -> None:
        self._parent: dict[Member, Member] = {}

    def find(self, member: Member) -> Member:
        root = member
        while root in self._parent:
            root = self._parent[root]
        while member != root:
            self._parent[member], member = root, self._parent[member]
        return root

    def roots(self) -> dict[Member, Member]:
        """Of each member that is not a root itself."""
        return {member: self.find(member) for member in self._parent}

    def join(self, one: Member, other: Member) -> None:
        least, most = sorted((self.find(one), self.find(other)))
        if least != most:
            self._parent[most] = least
