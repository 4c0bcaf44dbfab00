package main

func Example() {
	main()
	// Output:
	// plain.conf drains 0 machines, and uses 99% of the cpus
	//   1492 of 2000 jobs of size 1 complete
	//   0 of 12 jobs of size 8 complete
	//   12 jobs of alice@example starve
	// defrag.conf drains 15 machines, and uses 95% of the cpus
	//   1342 of 2000 jobs of size 1 complete
	//   12 of 12 jobs of size 8 complete
}
