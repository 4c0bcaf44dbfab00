Ceiling = -1
Floor = 0
IsAccountingGroup = false
Name = "b.dee@example"
Priority = 1096.4999995
PriorityFactor = 2192.999999
ResourcesUsed = 0
WeightedResourcesUsed = 0.0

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
Priority = 510.5
PriorityFactor = 1021.0
ResourcesUsed = 0
WeightedResourcesUsed = 0.0

Ceiling = -1
Floor = 0
IsAccountingGroup = false
Name = "a.cy@example"
Priority = 977.5
PriorityFactor = 1955.0
ResourcesUsed = 0
WeightedResourcesUsed = 0.0

