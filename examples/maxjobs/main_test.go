package main

func Example() {
	main()
	// Output:
	// node1 runs 6 jobs, and still has Cpus=10 Memory=26624
	// jobs [1.6 1.7] wait: the new dynamic slot's Requirements fail: TotalSlots <= 7 is false
}
