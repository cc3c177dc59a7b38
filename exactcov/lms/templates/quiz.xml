<?xml version="1.0" encoding="UTF-8"?>
<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">
<assessment ident="{{ quiz }}" title="{{ title }}">
<section ident="root_section">
{% for name, points, questions in groups %}
{% set group = quiz ~ "_" ~ loop.index %}
<section ident="{{ group }}" title="{{ name }}">
<selection_ordering><selection>
  <selection_number>1</selection_number>
  <selection_extension><points_per_item>{{ points }}</points_per_item></selection_extension>
</selection></selection_ordering>
{% for question in questions %}
<item ident="{{ group }}_{{ loop.index }}" title="{{ question.title }}">
  <itemmetadata><qtimetadata>
    {% for label, entry in [("question_type", question.kind), ("points_possible", points)] %}
    <qtimetadatafield><fieldlabel>{{ label }}</fieldlabel><fieldentry>{{ entry }}</fieldentry></qtimetadatafield>
    {% endfor %}
  </qtimetadata></itemmetadata>
  <presentation>
    <material><mattext texttype="text/html">{{ question.text }}</mattext></material>
    {% if question.number %}
    <response_str ident="response1" rcardinality="Single">
      <render_fib fibtype="Decimal"><response_label ident="answer1"/></render_fib>
    </response_str>
    {% elif question.options %}
    <response_lid ident="response1" rcardinality="{{ 'Multiple' if question.kind == 'multiple_answers_question' else 'Single' }}"><render_choice>
      {% for html, right in question.options %}
      <response_label ident="option{{ loop.index }}"><material><mattext texttype="text/html">{{ html }}</mattext></material></response_label>
      {% endfor %}
    </render_choice></response_lid>
    {% endif %}
    {% for blank, spellings in question.blanks %}
    <response_lid ident="response_{{ blank }}"><material><mattext>{{ blank }}</mattext></material><render_choice>
      {% for spelling in spellings %}
      <response_label ident="{{ blank }}_{{ loop.index }}"><material><mattext texttype="text/plain">{{ spelling }}</mattext></material></response_label>
      {% endfor %}
    </render_choice></response_lid>
    {% endfor %}
  </presentation>
  <resprocessing>
    <outcomes><decvar maxvalue="100" minvalue="0" varname="SCORE" vartype="Decimal"/></outcomes>
    <respcondition continue="Yes">
      <conditionvar><other/></conditionvar>
      <displayfeedback feedbacktype="Response" linkrefid="general_fb"/>
    </respcondition>
    {% for blank, spellings in question.blanks %}
    <respcondition>
      <conditionvar><varequal respident="response_{{ blank }}">{{ blank }}_1</varequal></conditionvar>
      <setvar action="Add" varname="SCORE">{{ "%.2f" % (100 / loop.length) }}</setvar>
    </respcondition>
    {% else %}
    <respcondition continue="No">
      <conditionvar>
      {% if question.number %}
        {% set key = question.number %}
        <or>
          <varequal respident="response1">{{ "{:f}".format(key.centre) }}</varequal>
          <and>
            <vargte respident="response1">{{ "{:f}".format(key.centre - key.margin) }}</vargte>
            <varlte respident="response1">{{ "{:f}".format(key.centre + key.margin) }}</varlte>
          </and>
        </or>
      {% elif question.kind == "multiple_answers_question" %}
        <and>
        {% for html, right in question.options %}
          {% if right %}
          <varequal respident="response1">option{{ loop.index }}</varequal>
          {% else %}
          <not><varequal respident="response1">option{{ loop.index }}</varequal></not>
          {% endif %}
        {% endfor %}
        </and>
      {% else %}
        {% for html, right in question.options %}
          {% if right %}
        <varequal respident="response1">option{{ loop.index }}</varequal>
          {% endif %}
        {% endfor %}
      {% endif %}
      </conditionvar>
      <setvar action="Set" varname="SCORE">100</setvar>
    </respcondition>
    {% endfor %}
  </resprocessing>
  <itemfeedback ident="general_fb"><flow_mat>
    <material><mattext texttype="text/html">{{ question.solution }}</mattext></material>
  </flow_mat></itemfeedback>
</item>
{% endfor %}
</section>
{% endfor %}
</section>
</assessment>
</questestinterop>
