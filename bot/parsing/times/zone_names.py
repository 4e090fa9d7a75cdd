"""What people call time zones, besides the names that the IANA database has."""


def _spellings(table: dict[str, str]) -> dict[str, str]:
    return {name: zone for zone, names in table.items() for name in names.split(", ")}


# A name for winter or summer time stands for its region's clocks all year.
REGIONS = _spellings(
    {
        "UTC": "gmt, z, zulu, ut, etc/utc, etc/gmt, universal, coordinated universal, "
        "greenwich, greenwich mean",
        "America/New_York": "et, est, edt, eastern, east coast, us east",
        "America/Chicago": "ct, cst, cdt, central",
        "America/Denver": "mt, mst, mdt, mountain",
        "America/Los_Angeles": "pt, pst, pdt, pacific, west coast, us west",
        "America/Anchorage": "akt, akst, akdt, alaska, alaskan",
        "Pacific/Honolulu": "hst, hawaii, hawaiian",
        "America/Halifax": "adt, atlantic",
        "America/St_Johns": "nst, ndt, newfoundland",
        "America/Sao_Paulo": "brt, brst, brasilia",
        "America/Argentina/Buenos_Aires": "art",
        "America/Santiago": "clt, clst",
        "America/Bogota": "cot",
        "America/Lima": "pet",
        "Europe/London": "bst, british",
        "Europe/Lisbon": "wet, west, western european, western europe",
        "Europe/Berlin": "cet, cest, cedt, mez, mesz, central european, central europe",
        "Europe/Athens": "eet, eest, eastern european, eastern europe",
        "Europe/Moscow": "msk",
        "Europe/Istanbul": "trt",
        "Africa/Lagos": "wat, west africa, west african",
        "Africa/Maputo": "cat, central africa, central african",
        "Africa/Nairobi": "eat, east africa, east african",
        "Africa/Johannesburg": "sast, south african",
        "Asia/Jerusalem": "idt",
        "Asia/Riyadh": "arabia, arabian",
        "Asia/Dubai": "gst, gulf",
        "Asia/Tehran": "irst",
        "Asia/Karachi": "pkt",
        "Asia/Kathmandu": "npt",
        "Asia/Bangkok": "ict, indochina",
        "Asia/Jakarta": "wib",
        "Asia/Makassar": "wita",
        "Asia/Singapore": "sgt",
        "Asia/Kuala_Lumpur": "myt",
        "Asia/Manila": "pht, phst",
        "Asia/Hong_Kong": "hkt",
        "Asia/Seoul": "kst",
        "Asia/Tokyo": "jst",
        "Australia/Perth": "awst, australian western, western australia",
        "Australia/Adelaide": "acst, acdt, australian central, south australia",
        "Australia/Sydney": "aet, aest, aedt, australian eastern, australia eastern, "
        "eastern australia",
        "Pacific/Auckland": "nzt, nzst, nzdt",
    }
)

# Countries are here if the database spells them otherwise, or if nearly everyone is in one zone.
PLACES = _spellings(
    {
        "Europe/London": "uk, gb, united kingdom, britain, great britain, england, english, "
        "scotland, wales, northern ireland, edinburgh, glasgow, manchester, liverpool, leeds, "
        "bristol, cardiff",
        "Europe/Dublin": "irish, cork",
        "Europe/Berlin": "german, deutschland, munich, hamburg, frankfurt, cologne",
        "Europe/Paris": "french, lyon, marseille",
        "Europe/Madrid": "spain, spanish, barcelona, seville",
        "Europe/Lisbon": "portugal, portuguese, porto",
        "Europe/Rome": "italian, milan, naples",
        "Europe/Amsterdam": "holland, dutch, rotterdam",
        "Europe/Zurich": "swiss, geneva, bern",
        "Europe/Stockholm": "swedish, gothenburg",
        "Europe/Oslo": "norwegian",
        "Europe/Copenhagen": "danish",
        "Europe/Helsinki": "finnish",
        "Europe/Warsaw": "polish, krakow",
        "Europe/Prague": "czech, czechia, czech republic",
        "Europe/Athens": "greek",
        "Europe/Kyiv": "ukraine, ukrainian",
        "Europe/Istanbul": "turkey, turkiye, turkish, ankara",
        "Africa/Johannesburg": "cape town, durban, pretoria",
        "Africa/Lagos": "nigerian, abuja",
        "Asia/Jerusalem": "israel, israeli",
        "Asia/Dubai": "uae, abu dhabi",
        "Asia/Qatar": "doha",
        "Asia/Riyadh": "saudi, ksa, jeddah",
        "Asia/Karachi": "lahore, islamabad",
        "Asia/Kolkata": "indian, delhi, new delhi, mumbai, bangalore, bengaluru, chennai, pune",
        "Asia/Yangon": "myanmar, burma",
        "Asia/Bangkok": "thai",
        "Asia/Ho_Chi_Minh": "hanoi, ho chi minh city",
        "Asia/Makassar": "bali",
        "Asia/Singapore": "sg, singapore",
        "Asia/Manila": "ph, philippine",
        "Asia/Hong_Kong": "hk",
        "Asia/Shanghai": "china, chinese, beijing, shenzhen, guangzhou",
        "Asia/Seoul": "korea, korean, south korea, busan",
        "Asia/Tokyo": "japan, japanese, osaka, kyoto",
        "Australia/Sydney": "nsw, new south wales",
        "Australia/Brisbane": "qld, gold coast",
        "Pacific/Auckland": "nz, new zealand, wellington, christchurch",
        "America/New_York": "ny, nyc, new york city, boston, philadelphia, philly, dc, "
        "washington dc, miami, orlando, atlanta, pittsburgh, baltimore, charlotte, florida, ohio, "
        "new jersey, massachusetts, pennsylvania, virginia, north carolina, maryland, michigan",
        "America/Toronto": "ontario, ottawa, quebec",
        "America/Chicago": "texas, dallas, houston, austin, minneapolis, nashville, new orleans, "
        "st louis, kansas city, illinois, minnesota, wisconsin",
        "America/Denver": "colorado, utah, salt lake city, new mexico, montana",
        "America/Phoenix": "arizona",
        "America/Edmonton": "calgary, alberta",
        "America/Regina": "saskatchewan",
        "America/Vancouver": "british columbia",
        "America/Los_Angeles": "la, sf, san francisco, bay area, seattle, san diego, las vegas, "
        "vegas, california, oregon, nevada, washington state",
        "America/Mexico_City": "cdmx, guadalajara",
        "America/Sao_Paulo": "rio, rio de janeiro",
        "America/Santiago": "chile",
        "America/Guayaquil": "ecuador, quito",
    }
)

# Each reading is itself the name of a zone.
AMBIGUOUS = {
    name: tuple(readings.split(", "))
    for names, readings in {
        "ist": "India, Ireland, Israel",
        "ast": "Halifax, Puerto Rico, Riyadh",
        "sst": "Singapore, Pago Pago",
        "us, usa, america, american, united states": "Eastern, Central, Mountain, Pacific",
        "canada, canadian": "Toronto, Winnipeg, Edmonton, Vancouver, Halifax",
        "australia, australian, aus, aussie": "Sydney, Brisbane, Adelaide, Perth",
        "brazil, brasil, brazilian": "São Paulo, Manaus",
        "mexico, mexican": "Mexico City, Cancun, Tijuana",
        "russia, russian": "Moscow, Yekaterinburg, Novosibirsk, Vladivostok",
        "indonesia, indonesian": "Jakarta, Bali, Jayapura",
        "europe, european, eu": "London, Berlin, Athens",
        "georgia": "Atlanta, Tbilisi",
        "washington": "Washington DC, Seattle",
        "portland": "Oregon, Eastern",
    }.items()
    for name in names.split(", ")
}

# These count only for someone who has given that zone as their own.
LOCAL_READINGS = {
    "cst": ("Asia/Shanghai", "Asia/Taipei", "America/Havana", "America/Mexico_City"),
    "mst": ("America/Phoenix",),
    "pst": ("Asia/Manila",),
    "bst": ("Asia/Dhaka",),
    "aest": ("Australia/Brisbane",),
    "acst": ("Australia/Darwin",),
}

# Where "10:30" is as often the evening.
TWELVE_HOUR_COUNTRIES = ("US", "CA", "AU", "NZ", "IN", "PH", "PK", "BD", "MY", "EG", "MX", "CO")
