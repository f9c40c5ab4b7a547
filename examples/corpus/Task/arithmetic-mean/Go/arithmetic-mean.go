package main

import "fmt"

func main() {
	values := []float64{2.5, 3.5, 9}
	total := 0.0
	for _, v := range values {
		total += v
	}
	fmt.Printf("%.2f\n", total/float64(len(values)))
}
