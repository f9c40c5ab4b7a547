from statistics import StatisticsError, fmean

try:
    print(fmean(map(float, input().split())))
except StatisticsError:
    print("no numbers given")
