import pytest
from exchanging import entries, marks, write
from lxml import etree

import whosays
from whosays.core.document import Annotation, Document
from whosays.core.span import Span
from whosays.formats.annotated.corpora import corpus_at
from whosays.formats.annotated.gate_writing import format_gate

# The workshop report's sample, whose end is cut off in print.
SAMPLE = """<GateDocument>
<TextWithNodes>
<Node id="234"/>a<Node id="235"/> <Node
id="236"/>military<Node id="244"/> <Node id="245"/> <Node
id="246"/>spokesman<Node id="255"/> <Node
id="256"/>said<Node id="260"/>.
</TextWithNodes>
<AnnotationSet>
  <Annotation Type="agent" StartNode="234" EndNode="255">
  <Feature>
    <Name className="java.lang.String">id</Name>
    <Value className="java.lang.String">spokesman</Value>
  </Feature>
  <Feature>
    <Name className="java.lang.String">nested-source</Name>
    <Value className="java.lang.String">w, spokesman</Value>
  </Feature>
  </Annotation>
  <Annotation Type="on" StartNode="256" EndNode="260">
  <Feature>
    <Name className="java.lang.String">nested-source</Name>
"""
ENDING = """<Value className="java.lang.String">w, spokesman</Value></Feature>
<Feature><Name>onlyfactive</Name><Value>yes</Value></Feature>
</Annotation></AnnotationSet></GateDocument>"""


@pytest.mark.parametrize("encoding", ["utf_8", "utf_8_sig", "utf_16"])
def test_the_reports_sample_loads_and_gives_its_frame(empty, tmp_path, capsys, encoding):
    content = (SAMPLE + ENDING).replace("\n", "\r\n").encode(encoding)
    empty.add(write(tmp_path, {"sample.xml": content}) / "sample.xml")
    assert [d.text for d in empty.documents()] == ["\na military  spokesman said.\n"]
    empty.export("csv", layers="manual/default")
    assert "objective-speech,23,27,said,no,a military spokesman," in capsys.readouterr().out


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (SAMPLE, "line 22: not well-formed"),
        (SAMPLE.replace('EndNode="260"', 'EndNode="261"') + ENDING, "line 19: an annotation needs"),
        (
            '<!DOCTYPE x [<!ENTITY e "word">]>\n' + SAMPLE.replace("said", "&e;") + ENDING,
            "only Node",
        ),
    ],
)
def test_a_fault_is_named_by_file_and_line(tmp_path, content, message):
    with pytest.raises(whosays.InputError, match=f"bad.xml, .*{message}"):
        entries(write(tmp_path, {"bad.xml": content}))


def test_nodes_count_utf_16_and_a_forbidden_character_becomes_a_space(tmp_path):
    document = Document("d", "😀 Ana\x1a\r\nfears <it>")
    written = format_gate(document, {"manual/ana": [Annotation("1", "on", Span(8, 13))]})
    annotation = etree.fromstring(written).find("AnnotationSet[@Name='ana']/Annotation")
    assert (annotation.get("StartNode"), annotation.get("EndNode")) == ("9", "14")
    [entry] = entries(write(tmp_path, {"d.xml": written}))
    assert entry.document.text == "😀 Ana \r\nfears <it>"
    assert marks(entry, "manual/ana") == [("on", "fears", {})]


def test_a_document_comes_back_from_gate_with_a_new_version_of_its_layer(holding, tmp_path):
    collection = holding("Ana\x1a fears it.")
    [document] = collection.documents()
    for span, notes in ((Span(5, 10), 0), (Span(5, 13), 1)):
        on = Annotation("1", "on", span, {"nested-source": "w"})
        written = format_gate(document, {"manual/ana": [on]})
        report = collection.add(write(tmp_path, {"d.xml": written}) / "d.xml")
        assert (report.already_there, report.layers, report.notes.total()) == (1, 1, notes)
    assert list(collection.documents()) == [document]


@pytest.mark.parametrize("forbidden", ["\x1a", "&#26;", "&#x1A;"])
def test_a_forbidden_character_in_a_file_is_read_as_a_space(tmp_path, forbidden):
    [entry] = entries(write(tmp_path, {"d.xml": SAMPLE.replace("milit", forbidden) + ENDING}))
    assert [words for _, words, _ in marks(entry, "manual/default")] == [
        "a  ary  spokesman",
        "said",
    ]


def test_a_features_java_class_passes_through(tmp_path):
    typed = '<Value className="java.util.ArrayList" itemClassName="java.lang.Integer">1;2</Value>'
    [entry] = entries(
        write(tmp_path, {"d.xml": SAMPLE + ENDING.replace("<Value>yes</Value>", typed)})
    )
    assert typed in format_gate(entry.document, entry.layers).decode()


def test_a_feed_is_no_corpus(tmp_path):
    feed = '<?xml version="1.0"?><rss><item><title><![CDATA[<GateDocument>]]></title></item></rss>'
    assert corpus_at(write(tmp_path, {"feed.xml": feed}) / "feed.xml") is None


@pytest.mark.parametrize("version", [None, "3.0", "report"])
def test_the_schemas_allow_all_that_the_model_writes(sample, tmp_path, version):
    few = whosays.Scope(documents=[document.id for document in sample.documents()][:8])
    sample.export("gate", tmp_path / "out", few, mpqa_version=version)
    schema = etree.XMLSchema(file=str(tmp_path / "out/schemas/all.xsd"))
    for entry in entries(tmp_path / "out"):
        [layer] = entry.layers.values()
        for annotation in layer:
            schema.assertValid(etree.Element(annotation.kind, annotation.features))
    assert not schema.validate(etree.Element("expressive-subjectivity", polarity="angry"))


def test_files_that_gate_itself_saved(data):
    opera, times = entries(data / "exports/gate")
    assert set(opera.layers) == {
        f"manual/{n}" for n in ("ann1", "ann2", "ann3", "Original markups")
    }
    tokens = [(w, f["string"]) for kind, w, f in marks(times, "manual/Key") if kind == "Token"]
    assert len(tokens) > 400 and all(words == string for words, string in tokens)
