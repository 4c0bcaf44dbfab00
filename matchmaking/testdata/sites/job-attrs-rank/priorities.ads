Ceiling = -1
Floor = 0
IsAccountingGroup = false
Name = "bob@example"
Priority = 44999.9999905
PriorityFactor = 89999.999981
ResourcesUsed = 3
WeightedResourcesUsed = 3.0

