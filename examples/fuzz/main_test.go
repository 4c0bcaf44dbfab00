package main

func Example() {
	main()
	// Output: round(0.5) is 0, not 1
}
