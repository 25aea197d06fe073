"""Opens and saves people's layers."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from whosays.annotation.editor.comparison import DraftComparison, compare
from whosays.annotation.editor.marks import ADJUDICATION, SUGGESTIONS, Draft
from whosays.annotation.editor.mpqa_terms import from_annotations, to_annotations
from whosays.annotation.editor.suggestions import suggested_marks
from whosays.core.clock import now
from whosays.core.document import Document
from whosays.core.errors import ConflictError, InputError
from whosays.core.scheme import DOCUMENT, MANUAL, OFFICIAL
from whosays.corpus.corpus import Corpus
from whosays.store.documents import get_documents
from whosays.store.layers import get_layer, newest_versions, put_layer

LONGEST_ANNOTATED = 100_000
_ANNOTATOR = re.compile(r"\w[\w.-]{0,59}")


def annotator_called(typed: str) -> str:
    """ "Ana Ruiz" and "ana ruiz " are one person, with one layer."""
    name = "-".join(typed.lower().replace("'", "").replace("’", "").split())
    if not _ANNOTATOR.fullmatch(name):
        raise InputError("give the annotator a name of letters and digits, such as ana")
    return name


@dataclass(frozen=True)
class Editor:
    corpus: Corpus

    def annotators(self, document: str) -> dict[str, int]:
        """Who has a layer of the document, each with their newest version."""
        versions = newest_versions(self.corpus.database, document)
        return {n.removeprefix(MANUAL): v for n, v in versions.items() if n.startswith(MANUAL)}

    def open(self, document: str, annotator: str, version: int | None = None) -> Draft:
        """The newest version by default, or a blank draft. An older one saves as the next."""
        known = self.annotators(self._document(document).id)
        name = annotator if annotator in known else annotator_called(annotator)
        annotations = get_layer(self.corpus.database, document, MANUAL + name, version)
        if annotations is None and version is not None:
            raise InputError(f"{name} has no version {version} of this document")
        return from_annotations(document, name, known.get(name, 0), annotations or [])

    def suggest(self, document: str, annotator: str) -> Draft:
        """A draft that starts from the model's analysis, and says so."""
        draft, [read] = self.open(document, annotator), self.corpus.read([document])
        return replace(
            draft,
            started=SUGGESTIONS,
            started_from=self.corpus.analyzer.layer,
            marks=suggested_marks(read.analysis),
        )

    def save(self, draft: Draft) -> Draft:
        """Adds a version. Refused if someone saved one since the draft was opened."""
        document, name = self._document(draft.document), annotator_called(draft.annotator)
        draft.check(document.text)
        database = self.corpus.database
        with database.transaction():
            newest = self.annotators(document.id).get(name, 0)
            if newest and not self.is_editable(document.id, name):
                raise InputError(f"the layer {name} came with a corpus; save under another name")
            if newest != draft.version:
                raise ConflictError(
                    f"version {newest} of {name}'s layer was saved since this was opened; "
                    "open that one, or save yours after it"
                )
            saved = replace(draft, annotator=name, version=newest + 1, saved=now())
            put_layer(database, document.id, MANUAL + name, to_annotations(saved, document))
        return saved

    def is_editable(self, document: str, annotator: str) -> bool:
        """A corpus's layer may hold more than the editor shows, which a save would lose."""
        annotations = get_layer(self.corpus.database, document, MANUAL + annotator)
        return annotations is None or any(
            a.kind == DOCUMENT and "started" in a.features for a in annotations
        )

    def compare(self, document: str, first: str, second: str) -> DraftComparison:
        drafts = [self.open(document, name) for name in (first, second)]
        for draft in drafts:
            if not draft.version:
                raise InputError(f"{draft.annotator} has not annotated this document")
        return compare(*drafts)

    def adjudicate(
        self, comparison: DraftComparison, choices: Mapping[str, str], version: int = 0
    ) -> Draft:
        """Saves the official layer, whose newest version the caller knows to be `version`."""
        drafts, (marks, labels) = (comparison.first, comparison.second), comparison.settled(choices)
        return self.save(
            Draft(
                comparison.first.document,
                OFFICIAL.removeprefix(MANUAL),
                version,
                "deep" if all(draft.mode == "deep" for draft in drafts) else "shallow",
                ADJUDICATION,
                " and ".join(f"{draft.annotator} {draft.version}" for draft in drafts),
                labels,
                marks,
            )
        )

    def _document(self, identifier: str) -> Document:
        [document] = get_documents(self.corpus.database, [identifier])
        if len(document.text) > LONGEST_ANNOTATED:
            raise InputError(
                f"the editor takes texts of up to {LONGEST_ANNOTATED:,} characters; "
                "add this one in parts"
            )
        return document
