Ceiling = -1
Floor = 0
IsAccountingGroup = false
Name = "eng.bob@example"
Priority = 1354.9999995
PriorityFactor = 2709.999999
ResourcesUsed = 2
WeightedResourcesUsed = 17.0

Ceiling = -1
Floor = 0
IsAccountingGroup = false
Name = "alice@example"
Priority = 950.0
PriorityFactor = 1900.0
ResourcesUsed = 0
WeightedResourcesUsed = 0.0

Ceiling = -1
Floor = 0
IsAccountingGroup = false
Name = "sci.dave@example"
Priority = 3549.9999995
PriorityFactor = 7099.999999
ResourcesUsed = 3
WeightedResourcesUsed = 5.0

