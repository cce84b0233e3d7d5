"""The last check of the 35 days; the first is made before any request."""

from itemadapter import ItemAdapter

from carragent_crawler.items import Prospect
from carragent_crawler.outcomes import NotListed, Outcome
from pipelines.step import Step


class HistoryPipeline(Step):
    async def process_item(self, item: object) -> object:
        if isinstance(item, Prospect):
            prospect = ItemAdapter(item)
            claim = (prospect["customer"], prospect["site"], self.run.search_id)
            if not await self.run.call(self.store.history.claim, *claim):
                raise NotListed(Outcome.SEEN_RECENTLY, "another search has just looked at it")
        return item
