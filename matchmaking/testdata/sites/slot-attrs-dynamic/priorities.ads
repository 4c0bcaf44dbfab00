Ceiling = -1
Floor = 0
IsAccountingGroup = false
Name = "bob@example"
Priority = 550.0
PriorityFactor = 1100.0
ResourcesUsed = 0
WeightedResourcesUsed = 0.0

