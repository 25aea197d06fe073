from whosays import Scope


def test_a_summary_takes_the_models_layer_by_any_of_its_names(holding):
    collection = holding('"The vote was a disgrace," Ana Ruiz said.')
    summary = collection.summarize(Scope(), layer="model").to_dict()  # before the layer exists
    [layer] = collection.layers()
    assert summary["opinions"] and summary == collection.summarize().to_dict()
    assert summary == collection.summarize(layer=layer).to_dict()
