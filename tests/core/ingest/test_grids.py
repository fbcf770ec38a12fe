"""What stands around the records of a sheet: tiers of names, units, totals and notes."""

import pytest

from nlg_core.ingest import limits

HEADER = "company,ticker,year,revenue,eps\n"
BODY = "Alder,ALD,2025,100,1.5\nBirch,BIR,2025,250,2.5\nCedar,CED,2025,400,0.5\n"
SHORT = "name,sales,staff\nAl,100,4\nBo,250,9\nCy,400,5\n"


def failed(records):
    return [number for number, record in enumerate(records, 1) if record.problem]


@pytest.mark.parametrize(
    "table",
    [
        HEADER + BODY + "Total,,,750,4.5",
        HEADER + BODY + ",,,750,4.5",
        HEADER + BODY + ",,,,1.37",
        HEADER + BODY + "Average,,,250,1.5",
        HEADER + BODY + "Weighted average,-,-,,1.37",
        HEADER + BODY + "Subtotal,,2025,750,",
        HEADER + BODY + ",Grand Total:,,750,4.5",
        HEADER + BODY + "TOTAL,ALL,2025,750,4.5",
        HEADER + BODY + "All companies,,,750,4.5",
        HEADER + BODY + "Total,,,750,4.5\n\nSource: company filings,,,,",
        HEADER + BODY + ",,,750,4.5\nSource: company filings\n* unaudited",
        SHORT + "Total,1,1",
        SHORT + ",750,18",
        SHORT + "Mean,250,6",
        SHORT + "Gesamt,750,18",
        "year,sales\n2022,1\n2023,2\n2024,4\nTotal,7",
        "name;sales\nAl;1.000,5\nBo;2,5\nCy;7\n;1.010,0",
    ],
)
def test_a_closing_row_of_totals_fails(read, table):
    records = read(table)
    assert (len(records), failed(records)) == (4, [4])
    assert "row of totals" in records[3].problem


def test_subtotals_fail_wherever_they_stand(read):
    rows = ["North,Al,1", "North,Bo,2", "North,Subtotal,3", "South,Cy,5", "South,Di,6"]
    rows += ["South Total,,11", "Total,,14", "Average,,3.5"]
    assert failed(read("\n".join(["region,shop,sales", *rows]))) == [3, 6, 7, 8]


def test_totals_fail_far_down_a_long_file(read):
    rows = [f"Shop {n},S{n},2025,{n},1.5\n" for n in range(limits.SAMPLE_ROWS + 5000)]
    rows[-900:-898] = ["Subtotal,,,7,1.5\n", ",,,7,1.5\n"]
    records = read(HEADER + "".join(rows) + "Average,,,7,1.5\nSource: tills,,,,\n")
    assert failed(records) == [len(rows) - 899, len(rows) - 898, len(rows) + 1]
    assert len(records) == len(rows) + 1


@pytest.mark.parametrize(
    "table",
    [
        HEADER + BODY + "Total,TTE,2025,900,3.1",
        HEADER + BODY + "Total Produce,,2025,900,3.1",
        HEADER + BODY + "Dune,,,350,",
        HEADER + BODY + "Dune Holdings Inc.,,,,",
        "name,size\nAl,1\nTotal,9\nBo,2",
        "name,size\nAl,1\nBo,2\nCy,3",
        "name,town,sales,staff\nAl,Hull,1,10\nBo,York,2,20\nCy,,3,30",
        "name,rating,stars\nAl,Low,1\nBo,High,5\nCy,Average,3",
        "id,rating,stars\n1,Low,1\n2,High,5\n3,Average,3",
        "low,high\n1,2\n2,3\n3,5",
        "shop,name,town,sales\n7,Al,Hull,1\n8,Bo,York,2\n9,,,3",
    ],
)
def test_a_record_that_resembles_one_does_not(read, table):
    records = read(table)
    assert (len(records), failed(records)) == (table.count("\n"), [])


def test_a_note_that_may_be_a_record_fails_in_sight(read):
    *_, last = read(HEADER + BODY + "All figures are in millions of dollars,,,,")
    assert "like a note" in last.problem


@pytest.mark.parametrize(
    "units", [",,,$,$", "-,-,-,$,$", ",-,,$000,USD/share", "Units,,,(US$ m),-", "(name),,,$m,"]
)
def test_a_row_of_units_is_passed_over(read, units):
    assert read(f"{HEADER}{units}\n{BODY}") == read(HEADER + BODY)
    sparse = "Dune,DUN,2025,,\n"
    assert read(f"{HEADER}{units}\n{sparse}{BODY}") == read(HEADER + sparse + BODY)


@pytest.mark.parametrize("row", ["Dune,-,-,-,-", ",,,$5,", "Dune,,,TBD,TBD", ",DUN,,TBD,"])
def test_a_first_record_is_no_row_of_units(read, row):
    assert len(read(f"{HEADER}{row}\n{BODY}")) == 4


@pytest.mark.parametrize(
    ("tiers", "names"),
    [
        ("Who,,When,Results,\n" + HEADER, "company ticker year revenue eps"),
        ("Who,Who,When,Results,Results\n" + HEADER, "company ticker year revenue eps"),
        (
            "company,ticker,year,Prior,\n,,,revenue,eps\n",
            "company ticker year prior_revenue prior_eps",
        ),
        (
            "Report\ncompany,ticker,year,Sales,\n,,,2024,2025\n",
            "company ticker year sales_2024 sales_2025",
        ),
        ("Name,Low,,High,\n,code,year,code,eps\n", "name low_code low_year high_code high_eps"),
    ],
)
def test_a_header_of_two_rows(read, tiers, names):
    first, *rest = read(tiers + BODY)
    assert first.fields == dict(zip(names.split(), BODY.split()[0].split(","), strict=True))
    assert len(rest) == 2
