"""The mention of a document's own voice: a table's speaker, the author, or the outlet."""

from whosays.core.analysis import WRITER
from whosays.core.document import Document
from whosays.core.mention import PERSON, Mention, name_key
from whosays.lexicon.parties import party_name
from whosays.lexicon.places import country_code
from whosays.pipeline.names import Name
from whosays.pipeline.origins import publisher

_DESKS = set(
    """admin anonymous board bureau contributor contributors correspondent correspondents desk
    editor editorial editors newsroom reporter reporters staff team writer writers""".split()
)


def speaker_of(document: Document) -> str | None:
    return _column(document, "speaker", "speakername")


def _column(document: Document, *names: str) -> str | None:
    for name, value in document.metadata.items():
        if "".join(filter(str.isalpha, name.lower())) in names and isinstance(value, str):
            return " ".join(value.split()) or None
    return None


def of_writer(document: Document) -> Mention:
    speaker, outlet = speaker_of(document), document.outlet
    author = (document.author or "").strip(" ;,")  # databases end a list of bylines so
    name = speaker or author or outlet or f"the writer of {document.id}"
    if not speaker and author and outlet and _is_a_desk(author) and outlet not in author:
        name = f"{author} ({outlet})"  # every paper has its own editorial board
    is_known, party = bool(speaker or author or outlet), _column(document, "party", "speakerparty")
    credited = None if speaker or outlet else publisher(document.text)
    return Mention(
        document.id,
        WRITER,
        name,
        WRITER,
        (WRITER, *name_key(name)) if is_known else (WRITER,),
        country_code(document.country or ""),
        credited.country if credited else None,
        speaks_for=outlet if author and not speaker else None,
        role=_column(document, "role", "speakerrole") if speaker else None,
        party=party and party_name(party),
        is_local=not is_known,
        speaks=True,
    )


def is_the_speaker(mention: Mention, document: Document) -> bool:
    """Whether a speech names the person who gives it."""
    speaker = name_key(speaker_of(document) or "")
    return mention.kind == PERSON and len(speaker) > 1 and name_key(mention.name) == speaker


def _is_a_desk(byline: str) -> bool:
    words = name_key(byline)
    has_a_person = len(Name.of(byline.title()).personal) > 1 or "," in byline
    return not _DESKS.isdisjoint(words) and (
        (words[-1] in _DESKS and len(words) < 3) or not has_a_person
    )
