package main

import (
	"fmt"
	"time"
)

func main() {
	last := time.Date(2024, time.December, 31, 0, 0, 0, 0, time.UTC)
	fmt.Println(last.YearDay() == 366)
}
