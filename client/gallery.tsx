import { render } from 'preact';
import { Page } from './gallery/page.tsx';

render(<Page />, document.getElementById('gallery')!);
