"""Copy the model that pipelines/detector made into the package."""

from hashlang import workflow
from pipelines.shipping import ship

if __name__ == "__main__":
    workflow.run(ship)
