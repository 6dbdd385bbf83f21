@import dev.mulligan.app.html.Words
@param int count
@if(count > 0)
  <p class="quiet more">${Words.number(count)} more; <code>--top N</code> lists them.</p>
@endif
