package main

func Example() {
	main()
	// Output:
	// strict matching starts 3 jobs
	// HTCondor starts 8 jobs
	// overrun by 5 jobs; to cure it, set
	//   CLAIM_PARTITIONABLE_LEFTOVERS = False
	//   NEGOTIATOR_MATCHLIST_CACHING = False
}
