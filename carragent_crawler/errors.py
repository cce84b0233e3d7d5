"""Failures that end a command with one line and an exit status."""


class CarragentError(Exception):
    exit_status = 1


class ServiceError(CarragentError):
    """A service of the operator's failed: the search provider, the model or scrapyd."""


class StoreError(CarragentError):
    """The database can't be used."""


class UnforeseenError(CarragentError):
    """An error of ours, or of a component that the operator added."""

    def __init__(self, cause: BaseException) -> None:
        super().__init__(f"{type(cause).__name__}: {str(cause)[:300]} (-L DEBUG shows where)")


class InputError(CarragentError):
    """An argument, a setting or a user's file is wrong."""

    exit_status = 2


class QuotaError(CarragentError):
    """The customer may not open another search yet."""

    exit_status = 3
