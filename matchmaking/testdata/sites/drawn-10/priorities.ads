Ceiling = -1
Floor = 0
IsAccountingGroup = false
Name = "a.ben@example"
Priority = 778.5
PriorityFactor = 1557.0
ResourcesUsed = 0
WeightedResourcesUsed = 0.0

Ceiling = -1
Floor = 0
IsAccountingGroup = false
Name = "a.ann@example"
Priority = 534.0
PriorityFactor = 1068.0
ResourcesUsed = 0
WeightedResourcesUsed = 0.0

Ceiling = -1
Floor = 0
IsAccountingGroup = false
Name = "a.cy@example"
Priority = 927.0
PriorityFactor = 1854.0
ResourcesUsed = 0
WeightedResourcesUsed = 0.0

Ceiling = -1
Floor = 0
IsAccountingGroup = false
Name = "dee@example"
Priority = 1072.9999995
PriorityFactor = 2145.999999
ResourcesUsed = 0
WeightedResourcesUsed = 0.0

