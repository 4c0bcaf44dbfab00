Ceiling = -1
Floor = 0
IsAccountingGroup = false
Name = "eng.bob@example"
Priority = 685.0
PriorityFactor = 1370.0
ResourcesUsed = 2
WeightedResourcesUsed = 2.0

Ceiling = -1
Floor = 0
IsAccountingGroup = false
Name = "sci.geo.alice@example"
Priority = 1354.9999995
PriorityFactor = 2709.999999
ResourcesUsed = 1
WeightedResourcesUsed = 1.0

Ceiling = -1
Floor = 0
IsAccountingGroup = false
Name = "sci.astro.dave@example"
Priority = 3549.9999995
PriorityFactor = 7099.999999
ResourcesUsed = 2
WeightedResourcesUsed = 2.0

