Ceiling = -1
Floor = 0
IsAccountingGroup = false
Name = "eng.dave@example"
Priority = 950.0
PriorityFactor = 1900.0
ResourcesUsed = 1
WeightedResourcesUsed = 1.0

Ceiling = -1
Floor = 0
IsAccountingGroup = false
Name = "sci.astro.bob@example"
Priority = 2149.999999
PriorityFactor = 4299.999998
ResourcesUsed = 0
WeightedResourcesUsed = 0.0

Ceiling = -1
Floor = 0
IsAccountingGroup = false
Name = "alice@example"
Priority = 3549.9999995
PriorityFactor = 7099.999999
ResourcesUsed = 1
WeightedResourcesUsed = 10.0

Ceiling = -1
Floor = 0
IsAccountingGroup = false
Name = "sci.geo.carol@example"
Priority = 685.0
PriorityFactor = 1370.0
ResourcesUsed = 1
WeightedResourcesUsed = 1.0

