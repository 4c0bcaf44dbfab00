Ceiling = -1
Floor = 0
IsAccountingGroup = false
Name = "ann@example"
Priority = 516.0
PriorityFactor = 1032.0
ResourcesUsed = 0
WeightedResourcesUsed = 0.0

Ceiling = -1
Floor = 0
IsAccountingGroup = false
Name = "cy@example"
Priority = 876.0
PriorityFactor = 1752.0
ResourcesUsed = 0
WeightedResourcesUsed = 0.0

Ceiling = -1
Floor = 0
IsAccountingGroup = false
Name = "c.dee@example"
Priority = 1056.9999995
PriorityFactor = 2113.999999
ResourcesUsed = 0
WeightedResourcesUsed = 0.0

Ceiling = -1
Floor = 0
IsAccountingGroup = false
Name = "b.ben@example"
Priority = 753.0
PriorityFactor = 1506.0
ResourcesUsed = 0
WeightedResourcesUsed = 0.0

