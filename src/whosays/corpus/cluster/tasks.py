"""What can be done to each document on a worker. Nothing here needs Dask."""

from abc import ABC, abstractmethod
from typing import Generic, TypeVar

from whosays.core.document import Document
from whosays.corpus import outcomes
from whosays.corpus.outcomes import Outcome
from whosays.pipeline.analyzer import Analyzer

Model = TypeVar("Model")
Result = TypeVar("Result")


class DocumentTask(ABC, Generic[Model, Result]):
    """A task is sent to the workers, and each opens the model for itself."""

    @staticmethod
    @abstractmethod
    def open_model(name: str | None) -> Model: ...

    @staticmethod
    @abstractmethod
    def fingerprint(model: Model) -> str:
        """Models with the same one give the same results."""

    @staticmethod
    @abstractmethod
    def warm_up(model: Model) -> None:
        """Loads the model, and throws if it cannot run."""

    @abstractmethod
    def attempt(self, model: Model, document: Document) -> Result:
        """Throws only if the model is at fault, and not the document."""

    @abstractmethod
    def failure(self, document: str, error: str) -> Result: ...


class AnalysisTask(DocumentTask[Analyzer, Outcome]):
    @staticmethod
    def open_model(name: str | None) -> Analyzer:
        return Analyzer(name)

    @staticmethod
    def fingerprint(model: Analyzer) -> str:
        return model.layer

    @staticmethod
    def warm_up(model: Analyzer) -> None:
        outcomes.warm_up(model)

    def attempt(self, model: Analyzer, document: Document) -> Outcome:
        return outcomes.attempt(model, document.id, document.text)

    def failure(self, document: str, error: str) -> Outcome:
        return Outcome(document, None, error)
