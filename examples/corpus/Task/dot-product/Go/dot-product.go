package main

import "fmt"

func dot(a, b []float64) (sum float64) {
	for i, x := range a {
		sum += x * b[i]
	}
	return
}

func main() { fmt.Println(dot([]float64{1, 2}, []float64{3, 4})) }
