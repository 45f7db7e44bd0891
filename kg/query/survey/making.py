"""A survey from start to end."""

from kg.query.search.choice import Choice
from kg.query.search.index import open_index
from kg.query.survey.document import Document
from kg.query.survey.members import find_members
from kg.query.survey.result import Survey
from kg.query.survey.subject import understand
from kg.store.name_index import open_names
from kg.store.snapshot import Snapshot


def make_survey(snapshot: Snapshot, text: str, choice: Choice, sure_only: bool) -> Survey:
    with open_index(snapshot) as index, open_names(snapshot) as names:
        among, notes = choice.papers(index)
        subject = understand(text.encode(errors="replace").decode().strip(), index, names)
        members = find_members(subject, index, among)
    members = [member for member in members if not (sure_only and member.is_doubtful)]
    for paper in (member.digest for member in members):
        if (own := paper.properties.get("citekey", paper.citation_key)) != paper.citation_key:
            notes.append(
                f'The key "{own}" is taken or unfit for LaTeX; it is {paper.citation_key}.'
            )
    understood = [f"Understood as {subject}."]
    understood += [f"  Near it: {other}" for other in subject.alternatives]
    return Survey(Document(subject, members), [*understood, *notes, *snapshot.lacking])
