"""Puts a prospect on its customer's list."""

from carragent_crawler.items import Prospect
from carragent_crawler.outcomes import NotListed, Outcome
from pipelines.step import Step


class SavePipeline(Step):
    async def process_item(self, item: object) -> object:
        return await self.run.call(self._save, item) if isinstance(item, Prospect) else item

    def _save(self, prospect: Prospect) -> Prospect:
        stored = self.store.prospects.save(prospect)
        # Checked after the write: checking first would lose the race with a block or a removal.
        if self.store.blocklist.has(prospect.site):
            self.store.blocklist.purge({prospect.site})
            raise NotListed(Outcome.BLOCKED, f"{prospect.site} is on the blocklist")
        if not self.store.customers.find(prospect.customer):
            self.store.prospects.erase(prospect.customer)
            raise NotListed(Outcome.DROPPED, f"there is no customer {prospect.customer}")
        return stored
