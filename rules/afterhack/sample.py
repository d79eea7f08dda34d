from rules.sample import Sample

SAMPLE = Sample(pcs=(), npcs=(), scenes=({},))
