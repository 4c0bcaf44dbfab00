Ceiling = -1
Floor = 0
IsAccountingGroup = false
Name = "alice@example"
Priority = 4499.9999985
PriorityFactor = 8999.999997000001
ResourcesUsed = 1
WeightedResourcesUsed = 1.0

Ceiling = -1
Floor = 0
IsAccountingGroup = false
Name = "bob@example"
Priority = 44999.9999905
PriorityFactor = 89999.999981
ResourcesUsed = 2
WeightedResourcesUsed = 2.0

