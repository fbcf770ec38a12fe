"""What the flows' parameters have in common."""

from typing import Annotated

from pydantic import Field

# A deployment file makes "" of a variable that is unset. With this, Prefect refuses to deploy that.
ProjectFolder = Annotated[str, Field(min_length=1)]
