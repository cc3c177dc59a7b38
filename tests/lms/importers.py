"""Reading an exported bank as Moodle and Canvas would, and marking answers as they would.

Nothing here comes from the exporter. A file that an importer would refuse fails an assertion.
"""

import html
import re
from base64 import b64decode
from dataclasses import dataclass, field
from decimal import Decimal, InvalidOperation
from fractions import Fraction
from io import BytesIO
from xml.etree import ElementTree
from zipfile import ZipFile

NUMBER = r"-?(?:[0-9]+[.,]?[0-9]*|[.,][0-9]+)(?:[eE][-+]?[0-9]+)?"
GAP = re.compile(r"\{([0-9]*):([A-Z_]+):(.+?)(?<!\\)\}")
OPTION = re.compile(r"(=|%-?[0-9]+%)?(.+?)(?:(?<![\\&])#(.*))?")


@dataclass
class Gap:
    weight: int
    kind: str
    options: list  # of (fraction, answer, feedback)

    def match(self, typed):
        """A numerical box reads the leading number and takes the rest for a unit."""
        number = re.match(NUMBER, typed.strip())
        for fraction, answer, feedback in self.options if number else ():
            centre, _, tolerance = answer.partition(":")
            if abs(float(number[0]) - float(centre)) <= float(tolerance or 0) + 1e-14 * max(
                1, abs(float(centre))
            ):
                return fraction, feedback
        return 0, ""

    def score(self, typed):
        if self.kind == "NUMERICAL":
            return self.match(typed)[0]
        right = {answer for fraction, answer, _ in self.options if fraction == 1}
        assert typed <= {answer for _, answer, _ in self.options}
        assert len(typed) == 1 or self.kind.startswith("MULTIRESPONSE")
        return max(0, Fraction(len(typed & right) - len(typed - right), len(right)))


@dataclass
class Cloze:
    text: str
    solution: str
    gaps: list
    files: dict


def read_moodle(data):
    """The questions of each category."""
    quiz, categories = ElementTree.fromstring(data), {}
    assert quiz.tag == "quiz"
    for question in quiz:
        if question.get("type") == "category":
            path = question.findtext("category/text")
            assert path.startswith("$course$/top/") and path not in categories
            categories[path] = current = []
            continue
        assert question.get("type") == "cloze" and question.findtext("name/text")
        text, solution = question.find("questiontext"), question.find("generalfeedback")
        gaps = [_gap(*found) for found in GAP.findall(text.findtext("text"))]
        assert gaps and "{#" not in text.findtext("text")
        files = _attached(text) | _attached(solution)
        current.append(Cloze(text.findtext("text"), solution.findtext("text"), gaps, files))
    return categories


def _attached(field):
    assert field.get("format") == "html"
    files = {file.get("name"): b64decode(file.text) for file in field.iter("file")}
    assert set(re.findall(r'@@PLUGINFILE@@/([^"]+)', field.findtext("text"))) == set(files)
    return files


def _gap(weight, kind, body):
    options = []
    for option in body.split("~"):
        mark, answer, feedback = OPTION.fullmatch(option).groups("")
        fraction = 1 if mark == "=" else Fraction(int(mark.strip("%") or 0), 100)
        feedback = html.unescape(feedback).replace(r"\}", "}").replace(r"\#", "#")
        options.append((fraction, html.unescape(answer), feedback))
    assert any(fraction == 1 for fraction, _, _ in options)
    if kind == "NUMERICAL":
        assert all(re.fullmatch(f"{NUMBER}(:{NUMBER})?", answer) for _, answer, _ in options)
    else:
        assert kind in {"MULTICHOICE_H", "MULTIRESPONSE_H"} and len(options) >= 2
    return Gap(int(weight or 1), kind, options)


@dataclass
class Item:
    kind: str
    text: str
    solution: str
    ranges: list = field(default_factory=list)
    blanks: dict = field(default_factory=dict)
    options: dict = field(default_factory=dict)  # whether each is right, by its letter or words

    def score(self, typed):
        """`typed` is a list of texts, one for each box, or a set of options."""
        if self.kind == "numerical_question":
            try:
                number = Decimal(*typed)
            except InvalidOperation:
                number = 0
            return int(any(low <= number <= high for low, high in self.ranges))
        if self.kind == "fill_in_multiple_blanks_question":
            pairs = zip(typed, self.blanks.values(), strict=True)
            return Fraction(sum(text.strip().lower() in ok for text, ok in pairs), len(typed))
        right = {option for option, is_right in self.options.items() if is_right}
        assert typed <= set(self.options)
        assert len(typed) == 1 or self.kind == "multiple_answers_question"
        return max(0, Fraction(len(typed & right) - len(typed - right), len(right)))


@dataclass
class Group:
    points: int
    items: list


def read_canvas(data):
    """The quiz's groups by title."""
    package = ZipFile(BytesIO(data))
    manifest = _without_namespaces(package.read("imsmanifest.xml"))
    listed = {file.get("href") for file in manifest.iter("file")}
    assert listed == set(package.namelist()) - {"imsmanifest.xml"}
    resource = manifest.find("resources/resource[@type='imsqti_xmlv1p2']")
    needed = resource.find("dependency").get("identifierref")
    meta_file = manifest.find(f"resources/resource[@identifier='{needed}']/file").get("href")
    meta = _without_namespaces(package.read(meta_file))
    quiz = _without_namespaces(package.read(resource.find("file").get("href")))
    assert meta.get("identifier") == quiz.find("assessment").get("ident")
    idents = [node.get("ident") for tag in ("section", "item") for node in quiz.iter(tag)]
    assert len(set(idents)) == len(idents) and ":" not in "".join(idents)

    groups = {}
    for section in quiz.findall("assessment/section/section"):
        assert section.findtext("selection_ordering/selection/selection_number") == "1"
        points = int(section.findtext(".//selection_extension/points_per_item"))
        groups[section.get("title")] = Group(points, [*map(_item, section.findall("item"))])
    for item in (item for group in groups.values() for item in group.items):
        for source in re.findall(r'src="([^"]+)"', item.text + item.solution):
            assert sum(path.endswith(source) for path in listed) == 1
    assert int(meta.findtext("points_possible")) == sum(group.points for group in groups.values())
    return groups


def _without_namespaces(data):
    root = ElementTree.fromstring(data)
    for node in root.iter():
        node.tag = node.tag.rpartition("}")[2]
    return root


def _item(node):
    kind = node.findtext(".//qtimetadatafield[fieldlabel='question_type']/fieldentry")
    # Processing stops at the condition that scores, so the solution's must come before it.
    assert node.find("resprocessing/respcondition")[1].get("linkrefid") == "general_fb"
    solution = node.findtext("itemfeedback[@ident='general_fb']//mattext")
    item = Item(kind, node.findtext("presentation/material/mattext"), solution)
    if kind == "numerical_question":
        for condition in node.findall(".//conditionvar/or"):  # each counts as right
            key = Decimal(condition.findtext("varequal"))
            margin = Decimal(condition.findtext("and/varlte")) - key
            assert abs(key) >= Decimal("0.0001")
            item.ranges.append((key - margin, key + margin))
    elif kind == "fill_in_multiple_blanks_question":
        for blank in node.findall("presentation/response_lid"):
            name = blank.get("ident").removeprefix("response_")
            item.blanks[name] = {text.text for text in blank.findall("render_choice//mattext")}
        assert re.findall(r"\[([\w.-]+)\]", item.text) == list(item.blanks)
    else:
        assert kind in {"multiple_choice_question", "multiple_answers_question"}
        scoring = node.find("resprocessing/respcondition[setvar]/conditionvar")
        right = {
            found.text for found in (*scoring.findall("varequal"), *scoring.findall("and/varequal"))
        }
        for option in node.iter("response_label"):
            words = re.sub("<.*?>", "", option.findtext("material/mattext"))
            item.options[words.partition(".")[0]] = option.get("ident") in right
        assert right
    return item
