"""Puts documents into a collection's index and takes them out, inside the caller's transaction."""

import json
import zlib
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from whosays.core.analysis import WRITER
from whosays.core.document import Document
from whosays.core.mention import Mention, name_key
from whosays.core.terms import all_words
from whosays.pipeline.appraisals import SIGNS
from whosays.pipeline.index_entry import NOWHERE, IndexEntry, reattributed
from whosays.pipeline.mentions import of_name
from whosays.pipeline.writers import is_the_speaker, of_writer, speaker_of
from whosays.sources import edits, reprints
from whosays.sources.anchoring import follow_mentions, forget_documents
from whosays.sources.clustering import block_of, short_name_of
from whosays.sources.linking import documents_split, form_of, relink
from whosays.sources.stored_sources import StoredSources
from whosays.store import index_state, mentions
from whosays.store.database import Database
from whosays.store.documents import get_documents
from whosays.store.mentions import PlacedMention
from whosays.store.printings import with_descendants
from whosays.store.statements import RemarkRow, put_statements

WORDS = "="  # starts a target that is no agent


class Indexable(NamedTuple):
    document: Document
    layer: str
    entry: IndexEntry


def add_to_index(database: Database, batch: Sequence[Indexable]) -> None:
    """A document that is there already gets its new entry in place of the old."""
    names = [one.document.id for one in batch]
    entries = [_corrected(database, one.document, one.entry) for one in batch]
    known = index_state.get_indexed(database, names)
    for document, layer, _ in batch:
        index_state.put_indexed(database, document.id, layer)
    new = (one.document for one in batch if one.document.id not in known)
    moved = reprints.add_printings(database, new)
    moved.update(with_descendants(database, known))  # their writer may have gained a name
    writing, indexed = _MentionWriting(database), index_state.get_indexed(database, names)
    for (document, _, _), entry in zip(batch, entries, strict=True):
        writing.put(document.id, _placed(document, entry))
        remarks = _remarks(document, entry)
        put_statements(database, indexed[document.id].key, entry.statements, remarks)
    writing.put_again(moved.difference(names))
    writing.link()
    index_state.dequeue(database, names)


def remove_from_index(database: Database, documents: Sequence[str]) -> None:
    """Leaves the index as if they had never come. Call it before deleting the documents.

    A split loses these documents, and goes if it has no other. Any other edit stays, and holds
    for as long as, or as soon as, some document mentions its source.
    """
    indexed = index_state.get_indexed(database, documents)
    moved = reprints.remove_printings(database, list(indexed))
    blocks = forget_documents(database, set(documents))
    for own in indexed.values():
        blocks |= mentions.delete_mentions(database, own.key)
        put_statements(database, own.key, (), ())
        index_state.delete_indexed(database, own.key)
    refresh(database, blocks, moved)
    index_state.dequeue(database, documents)


def refresh(database: Database, blocks: Iterable[str], documents: Iterable[str] = ()) -> None:
    """Links these blocks again, and those of documents whose story or splits have changed."""
    writing = _MentionWriting(database)
    writing.put_again(documents)
    writing.link(blocks)


class _MentionWriting:
    """Gathers the blocks that it touches, so that each is linked once."""

    def __init__(self, database: Database) -> None:
        self._database, self._edits = database, edits.recorded(database)
        self._split_in = documents_split(self._edits)
        self._anchored = {anchor.document for edit in self._edits for anchor in edit.anchors}
        self._blocks: set[str] = set()

    def put(self, document: str, found: Iterable[PlacedMention]) -> None:
        database = self._database
        own = index_state.get_indexed(database, [document])[document]
        # A wire story is one voice, however many papers print it.
        [printing, *others] = get_documents(database, dict.fromkeys([document, own.story]))
        writer = of_writer(printing if speaker_of(printing) or not others else others[0])
        placed = []
        for one in found:
            is_writer = one.form.kind == WRITER or is_the_speaker(one.form, printing)
            mention = writer if is_writer else one.form
            form = form_of(mention._replace(document=document), own.story, self._split_in)
            placed.append(one._replace(form=form))
        filed = [(one, block_of(one.form), short_name_of(one.form)) for one in placed]
        self._blocks |= mentions.delete_mentions(database, own.key)
        mentions.put_mentions(database, own.key, filed)
        self._blocks.update(block for _, block, _ in filed)
        if document in self._anchored:
            self._edits = follow_mentions(database, self._edits, document, placed)

    def put_again(self, documents: Iterable[str]) -> None:
        for document, own in index_state.get_indexed(self._database, sorted(documents)).items():
            self.put(document, mentions.get_mentions(self._database, own.key))

    def link(self, blocks: Iterable[str] = ()) -> None:
        relink(self._database, self._blocks.union(blocks), self._edits)


def _placed(document: Document, entry: IndexEntry) -> Iterator[PlacedMention]:
    for agent, mention in {**entry.mentions, WRITER: of_writer(document)}.items():
        attitudes = " ".join(entry.attitudes.get(agent, ()))
        place = entry.places.get(agent, NOWHERE)
        yield PlacedMention(agent, mention, place, attitudes, mention.evidence)


def _remarks(document: Document, entry: IndexEntry) -> Iterator[RemarkRow]:
    """One for each holder and target in a sentence: the strongest."""
    seen = set()
    for one in sorted(entry.appraisals, key=lambda one: -one.frame.strength):
        holder, sign = one.frame.source[-1], SIGNS.get(one.polarity, 0)
        wording = zlib.crc32(" ".join(all_words(one.sentence.of(document.text))).encode())
        for aim in one.targets:
            target, words = (aim.agent, None) if aim.agent else (WORDS + aim.stem, aim.words)
            if (holder, target, wording) not in seen:
                seen.add((holder, target, wording))
                pair = one.pair(aim).code
                details = json.dumps([one.frame.span, one.frame.intensity])
                yield RemarkRow(holder, sign, target, words, wording, pair, one.reporter, details)


def _corrected(database: Database, document: Document, entry: IndexEntry) -> IndexEntry:
    """A passage that a user gave to someone is theirs under every question."""
    for passage, name in mentions.passages_attributed(database, document.id):
        own = {**entry.mentions, WRITER: of_writer(document)}
        meant = _meant(database, document, own.values(), name)
        agent = next((agent for agent, m in own.items() if m.key == meant.key), f"+{name}")
        entry = reattributed(entry, passage, agent, own.get(agent, meant))
    return entry


def _meant(database: Database, document: Document, own: Iterable[Mention], name: str) -> Mention:
    """One of the document's mentions, or one like those of a known source, or a new one."""
    key = name_key(name)
    namesakes = [m for m in own if key in (name_key(m.name), name_key(m.name)[-1:]) and m.speaks]
    if len({mention.key for mention in namesakes}) == 1:
        return namesakes[0]
    stored = StoredSources(database)
    if len(known := stored.called(name)) == 1:
        return stored.main_form(known[0]).form._replace(role=None, party=None)
    return of_name(document, name)
