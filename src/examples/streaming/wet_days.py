"""A Hadoop Streaming mapper that keeps the days with rain, and gives their temperature in kelvin."""
import json
import sys

sys.stdin.reconfigure(encoding="utf-8")
for line in sys.stdin:
    row = json.loads(line)
    if row["rain_mm"]:
        celsius = row["temperature"]
        kelvin = None if celsius is None else round(celsius + 273.15, 2)
        print(json.dumps({"day": row["day"], "station": row["station"], "kelvin": kelvin}))
