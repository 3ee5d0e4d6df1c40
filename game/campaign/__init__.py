"""The campaign: levels that teach the chapter, and homework made of them."""
