Ceiling = -1
Floor = 0
IsAccountingGroup = false
Name = "bob@example"
Priority = 1499.9999995
PriorityFactor = 2999.999999
ResourcesUsed = 0
WeightedResourcesUsed = 0.0

