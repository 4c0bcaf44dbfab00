package main

func Example() {
	main()
	// Output:
	// a quota uses 54% of the cpus, and loses 0 cpu-hours
	//   bio.alice@example completes 64 jobs; the median wait is 31m0s
	//   chem.bob@example completes 80 jobs; the median wait is 24h0m0s
	// preemption uses 100% of the cpus, and loses 64 cpu-hours
	//   bio.alice@example completes 64 jobs; the median wait is 0s
	//   chem.bob@example completes 160 jobs; the median wait is 24h0m0s
}
