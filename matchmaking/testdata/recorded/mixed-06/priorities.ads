Ceiling = -1
Floor = 0
IsAccountingGroup = false
Name = "alice@example"
Priority = 1354.9999995
PriorityFactor = 2709.999999
ResourcesUsed = 0
WeightedResourcesUsed = 0.0

Ceiling = -1
Floor = 0
IsAccountingGroup = false
Name = "dave@example"
Priority = 3549.9999995
PriorityFactor = 7099.999999
ResourcesUsed = 1
WeightedResourcesUsed = 6.0

Ceiling = -1
Floor = 0
IsAccountingGroup = false
Name = "carol@example"
Priority = 950.0
PriorityFactor = 1900.0
ResourcesUsed = 0
WeightedResourcesUsed = 0.0

