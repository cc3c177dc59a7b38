<?xml version="1.0" encoding="UTF-8"?>
<quiz>
{% for path, questions in categories %}
  <question type="category">
    <category><text>{{ path }}</text></category>
  </question>
  {% for name, question, solution in questions %}
  <question type="cloze">
    <name><text>{{ name }}</text></name>
    {% for tag, text in [("questiontext", question), ("generalfeedback", solution)] %}
    <{{ tag }} format="html">
      <text>{{ text.html }}</text>
      {% for file, data in text.files.items() %}
      <file name="{{ file }}" path="/" encoding="base64">{{ data }}</file>
      {% endfor %}
    </{{ tag }}>
    {% endfor %}
  </question>
  {% endfor %}
{% endfor %}
</quiz>
