Ceiling = -1
Floor = 0
IsAccountingGroup = false
Name = "bob@example"
Priority = 2000.0
PriorityFactor = 4000.0
ResourcesUsed = 0
WeightedResourcesUsed = 0.0

