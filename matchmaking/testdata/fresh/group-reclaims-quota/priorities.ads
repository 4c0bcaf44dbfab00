Ceiling = -1
Floor = 0
IsAccountingGroup = false
Name = "group_b.ben@example"
Priority = 2499.9999995
PriorityFactor = 4999.999999
ResourcesUsed = 6
WeightedResourcesUsed = 6.0

