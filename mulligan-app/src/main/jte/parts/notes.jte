@import java.util.List
@param String title
@param List<String> notes
@if(!notes.isEmpty())
  <section>
    <h2>${title}</h2>
    <ul class="panel notes">
      @for(String note : notes)
        <li>${note}</li>
      @endfor
    </ul>
  </section>
@endif
