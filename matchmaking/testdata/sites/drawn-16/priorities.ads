Ceiling = -1
Floor = 0
IsAccountingGroup = false
Name = "b.dee@example"
Priority = 1113.9999995
PriorityFactor = 2227.999999
ResourcesUsed = 0
WeightedResourcesUsed = 0.0

Ceiling = -1
Floor = 0
IsAccountingGroup = false
Name = "b.cy@example"
Priority = 995.5
PriorityFactor = 1991.0
ResourcesUsed = 0
WeightedResourcesUsed = 0.0

Ceiling = -1
Floor = 0
IsAccountingGroup = false
Name = "a.ann@example"
Priority = 557.0
PriorityFactor = 1114.0
ResourcesUsed = 0
WeightedResourcesUsed = 0.0

Ceiling = -1
Floor = 0
IsAccountingGroup = false
Name = "b.ben@example"
Priority = 818.5
PriorityFactor = 1637.0
ResourcesUsed = 0
WeightedResourcesUsed = 0.0

