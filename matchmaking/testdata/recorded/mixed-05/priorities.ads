Ceiling = -1
Floor = 0
IsAccountingGroup = false
Name = "sci.geo.bob@example"
Priority = 500.0
PriorityFactor = 1000.0
ResourcesUsed = 2
WeightedResourcesUsed = 2.0

Ceiling = -1
Floor = 0
IsAccountingGroup = false
Name = "sci.astro.carol@example"
Priority = 3549.9999995
PriorityFactor = 7099.999999
ResourcesUsed = 4
WeightedResourcesUsed = 18.0

Ceiling = -1
Floor = 0
IsAccountingGroup = false
Name = "eng.alice@example"
Priority = 950.0
PriorityFactor = 1900.0
ResourcesUsed = 2
WeightedResourcesUsed = 2.0

