import calendar

for year in (1900, 2000, 2024):
    kind = "leap" if calendar.isleap(year) else "common"
    print(f"{year} is a {kind} year")
