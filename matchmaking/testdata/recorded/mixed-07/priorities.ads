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
Name = "bob@example"
Priority = 685.0
PriorityFactor = 1370.0
ResourcesUsed = 0
WeightedResourcesUsed = 0.0

Ceiling = -1
Floor = 0
IsAccountingGroup = false
Name = "carol@example"
Priority = 2149.999999
PriorityFactor = 4299.999998
ResourcesUsed = 2
WeightedResourcesUsed = 3.0

