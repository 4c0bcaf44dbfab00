Ceiling = -1
Floor = 0
IsAccountingGroup = false
Name = "c.ann@example"
Priority = 647.5
PriorityFactor = 1295.0
ResourcesUsed = 0
WeightedResourcesUsed = 0.0

Ceiling = -1
Floor = 0
IsAccountingGroup = false
Name = "a.ben@example"
Priority = 823.0
PriorityFactor = 1646.0
ResourcesUsed = 0
WeightedResourcesUsed = 0.0

Ceiling = -1
Floor = 0
IsAccountingGroup = false
Name = "b.cy@example"
Priority = 894.5
PriorityFactor = 1789.0
ResourcesUsed = 0
WeightedResourcesUsed = 0.0

Ceiling = -1
Floor = 0
IsAccountingGroup = false
Name = "a.dee@example"
Priority = 1134.9999995
PriorityFactor = 2269.999999
ResourcesUsed = 0
WeightedResourcesUsed = 0.0

